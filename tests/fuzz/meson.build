# The library does not export these.
class_reader = files(
  '../../libvlog/classes/class-file.c',
  '../../libvlog/classes/instructions.c',
  '../../libvlog/classes/jar.c',
)
fuzz_include = include_directories('../../libvlog')
fuzz_deps = [libvlog_dep, dependency('libarchive')]

fuzz_targets = {
  'openj9': ['fuzz-log.c', ['-DFUZZ_FORMAT=VLOG_FORMAT_OPENJ9']],
  'hotspot': ['fuzz-log.c', ['-DFUZZ_FORMAT=VLOG_FORMAT_HOTSPOT']],
  'hotspot-xml': ['fuzz-log.c', ['-DFUZZ_FORMAT=VLOG_FORMAT_HOTSPOT_XML']],
  'jfr': ['fuzz-log.c', ['-DFUZZ_FORMAT=VLOG_FORMAT_JFR']],
  'counters': ['fuzz-log.c', ['-DFUZZ_FORMAT=VLOG_FORMAT_HOTSPOT_COUNTERS']],
  'wonka': ['fuzz-log.c', ['-DFUZZ_FORMAT=VLOG_FORMAT_WONKA']],
  'graal': ['fuzz-log.c', ['-DFUZZ_FORMAT=VLOG_FORMAT_GRAAL']],
  'mixed': ['fuzz-log.c', ['-DFUZZ_FORMAT=VLOG_FORMAT_UNKNOWN']],
  'class': [['fuzz-class.c', class_reader], []],
  'descriptor': ['fuzz-descriptor.c', []],
}

foreach name, target : fuzz_targets
  test(
    'replay-' + name,
    executable(
      'replay-' + name,
      target[0],
      'replay.c',
      c_args: target[1],
      include_directories: fuzz_include,
      dependencies: fuzz_deps,
    ),
    args: meson.current_source_dir() / 'corpus' / name,
    env: test_env,
    suite: 'unit',
  )
  if get_option('fuzzers')
    executable(
      'fuzz-' + name,
      target[0],
      c_args: target[1],
      link_args: '-fsanitize=fuzzer',
      include_directories: fuzz_include,
      dependencies: fuzz_deps,
    )
  endif
endforeach
