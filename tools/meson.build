tool_common = static_library(
  'tool-common',
  'common/experiments.c',
  'common/feed.c',
  'common/follow.c',
  'common/messages.c',
  'common/options.c',
  'common/output.c',
  'common/paths.c',
  'common/pids.c',
  'common/signals.c',
  'common/values.c',
  dependencies: [libvlog_dep, threads_dep],
)

# So that an install under any prefix finds its own library.
library_from_tools = host_machine.system() == 'darwin' ? '@loader_path' : '$ORIGIN'
foreach part : get_option('bindir').split('/')
  library_from_tools = library_from_tools / '..'
endforeach
library_from_tools = library_from_tools / get_option('libdir')

tool_names = [
  'vlog-bisect',
  'vlog-comptime',
  'vlog-diff',
  'vlog-doctor',
  'vlog-export',
  'vlog-inline',
  'vlog-method',
  'vlog-metrics',
  'vlog-profile-html',
  'vlog-run',
]

tools = []
foreach name : tool_names
  tools += executable(
    name,
    name + '.c',
    link_with: tool_common,
    dependencies: [libvlog_dep, threads_dep],
    install: true,
    install_rpath: get_option('prefix') == '/usr' ? '' : library_from_tools,
  )
endforeach

foreach name : tool_names
  install_data(
    'completion.bash',
    rename: name,
    install_dir: get_option('datadir') / 'bash-completion/completions',
  )
endforeach
