scdoc = find_program('scdoc', required: get_option('man'))

foreach name : scdoc.found() ? tool_names : []
  custom_target(
    input: [name + '.scd', name in ['vlog-bisect', 'vlog-run'] ? 'commands.scd' : 'common.scd'],
    output: name + '.1',
    command: ['sh', '-c', 'cat "$1" "$2" | "$0"', scdoc, '@INPUT@'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endforeach
