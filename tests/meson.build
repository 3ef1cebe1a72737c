check_dep = dependency('check', required: get_option('tests'))
if not check_dep.found()
  subdir_done()
endif

test_env = environment({'G_DEBUG': 'fatal-criticals', 'G_SLICE': 'always-malloc', 'CK_DEFAULT_TIMEOUT': '120'})

executable('read-events', 'benchmark/read-events.c', dependencies: libvlog_dep)
subdir('fuzz')
