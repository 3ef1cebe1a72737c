check_dep = dependency('check', required: get_option('tests'))
if not check_dep.found()
  subdir_done()
endif

test_env = environment(
  {
    'CK_DEFAULT_TIMEOUT': '900',
    'G_DEBUG': 'fatal-criticals',
    'G_SLICE': 'always-malloc',
    'PYTHONDONTWRITEBYTECODE': '1',
    'VLOG_TEST_BUILD': meson.project_build_root(),
    'VLOG_TEST_DATA': meson.current_source_dir() / 'data',
  },
)

support = static_library('support', 'unit/support.c', dependencies: [libvlog_dep, check_dep])
foreach name : ['comptime', 'diff', 'doctor', 'feed', 'healthy', 'history', 'inlining', 'metrics', 'openj9', 'properties', 'reader', 'wonka']
  test(
    name,
    executable(name, 'unit' / name + '.c', link_with: support, dependencies: [libvlog_dep, check_dep]),
    env: test_env,
    suite: name in ['feed', 'reader'] ? ['unit', 'threads'] : 'unit',
    timeout: 600,
  )
endforeach

foreach name : ['arrival', 'embedding']
  test(
    name,
    executable(name, 'unit' / name + '.c', link_with: support, dependencies: [libvlog_dep, gio_dep, threads_dep, check_dep]),
    env: test_env,
    suite: name == 'arrival' ? ['unit', 'threads'] : 'unit',
    timeout: 1200,
  )
endforeach

# The library's own objects, and its list of formats with one more entry.
list_with_tape = custom_target(
  input: format_list,
  output: 'formats-with-tape.c',
  command: ['sed', 's/ENTRY(wonka)/& ENTRY(tape)/', '@INPUT@'],
  capture: true,
)
test(
  'tape',
  executable(
    'tape',
    ['unit/tape.c', 'unit/tape-format.c', 'unit/support.c', list_with_tape],
    objects: libvlog.extract_objects(sources, assets[0]),
    include_directories: ['../libvlog', public_include],
    dependencies: [library_deps, check_dep],
  ),
  env: test_env,
  suite: 'unit',
)

test(
  'vectors',
  executable(
    'vectors',
    'unit/vectors.c',
    '../libvlog/lines/index.c',
    '../libvlog/lines/search.c',
    include_directories: '../libvlog',
    link_with: support,
    dependencies: [libvlog_dep, check_dep],
  ),
  env: test_env,
  suite: 'unit',
)

if add_languages('cpp', required: get_option('tests'), native: false)
  test(
    'headers',
    executable(
      'headers',
      'unit/headers.cpp',
      cpp_args: ['-Wpedantic', '-DEXPECTED_VERSION="@0@"'.format(meson.project_version())],
      dependencies: libvlog_dep,
    ),
    suite: 'unit',
  )
endif

# The system's own Python comes first, as that is the one that has Selenium.
python = find_program('/usr/bin/python3', 'python3', required: get_option('tests'))
foreach name : python.found() ? ['advice', 'browser', 'comptime', 'dumps', 'edges', 'experiments', 'export', 'gates', 'golden', 'hardening', 'honesty', 'hotspot', 'inputs', 'jfr', 'limits', 'manual', 'methods', 'metrics', 'operations', 'optimizations', 'pages', 'partial', 'privacy', 'process', 'reading', 'sizes', 'site', 'streams', 'tables', 'thresholds', 'timeline', 'verdicts'] : []
  test(
    'cli-' + name,
    python,
    args: ['-m', 'unittest', 'test_' + name],
    workdir: meson.current_source_dir() / 'cli',
    env: test_env,
    depends: tools,
    suite: name == 'comptime' ? ['cli', 'threads'] : 'cli',
    # The longest start first, so that no core is left idle at the end.
    priority: name in ['advice', 'browser', 'experiments', 'optimizations', 'process'] ? 1 : 0,
    timeout: 900,
  )
endforeach

# A build that cannot run one of these shows it as skipped.
can_run = {
  'bindings': gir.length() > 0,
  'release': get_option('default_library') != 'static' and get_option('b_sanitize') == 'none',
}
foreach name, is_possible : python.found() ? can_run : {}
  test(
    'cli-' + name,
    python,
    args: is_possible ? ['-m', 'unittest', 'test_' + name] : ['-c', 'exit(77)'],
    workdir: meson.current_source_dir() / 'cli',
    env: test_env,
    depends: [tools, gir],
    suite: 'cli',
    timeout: 900,
  )
endforeach

executable('read-events', 'benchmark/read-events.c', dependencies: libvlog_dep)
subdir('fuzz')
