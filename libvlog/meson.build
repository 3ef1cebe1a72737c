public_headers = files(
  'include/vlog/vlog-base.h',
  'include/vlog/vlog-comp-stats.h',
  'include/vlog/vlog-event.h',
  'include/vlog/vlog-groups.h',
  'include/vlog/vlog-history.h',
  'include/vlog/vlog-inlining.h',
  'include/vlog/vlog-match.h',
  'include/vlog/vlog-reader.h',
  'include/vlog/vlog-source.h',
  'include/vlog/vlog-table.h',
  'include/vlog/vlog-timeline.h',
  'include/vlog/vlog.h',
)

sources = files(
  'analysis/bodies.c',
  'analysis/body.c',
  'analysis/comp-stats-results.c',
  'analysis/comp-stats.c',
  'analysis/durations.c',
  'analysis/groups.c',
  'analysis/history-tables.c',
  'analysis/history.c',
  'analysis/inlining-tables.c',
  'analysis/inlining.c',
  'analysis/life.c',
  'analysis/matcher.c',
  'analysis/named.c',
  'analysis/slowest.c',
  'analysis/timeline.c',
  'core/base.c',
  'core/event-names.c',
  'core/event.c',
  'core/level.c',
  'core/signature.c',
  'core/source.c',
  'core/table.c',
  'core/text.c',
  'formats/method-ids.c',
  'formats/openj9-blocks.c',
  'formats/openj9-compile.c',
  'formats/openj9-fields.c',
  'formats/openj9-inlining.c',
  'formats/openj9-link.c',
  'formats/openj9-pairing.c',
  'formats/openj9-tagged.c',
  'formats/openj9.c',
  'input/chunker.c',
  'input/stream.c',
  'output/csv.c',
  'output/figure.c',
  'output/json.c',
  'output/table-format.c',
  'output/terminal.c',
  'reader/batch.c',
  'reader/options.c',
  'reader/pipeline.c',
  'reader/reader.c',
  'reports/avgcomptime.c',
  'reports/comptime-text.c',
  'reports/comptime.c',
  'reports/inline-text.c',
  'reports/inline.c',
  'reports/method.c',
  'reports/parsevlogs.c',
  'reports/timeline-text.c',
)

public_include = include_directories('include')

libvlog = library(
  'vlog',
  sources,
  include_directories: public_include,
  dependencies: [
    glib_dep,
    threads_dep,
    cc.find_library('m', required: false),
    dependency('json-c'),
    dependency('zlib'),
    # Inlined from its header, so there is nothing to link.
    dependency('libxxhash').partial_dependency(compile_args: true, includes: true),
  ],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  soversion: 1,
  install: true,
)

libvlog_dep = declare_dependency(
  link_with: libvlog,
  include_directories: public_include,
  dependencies: glib_dep,
)
meson.override_dependency('libvlog', libvlog_dep)

install_headers(public_headers, subdir: 'vlog')

import('pkgconfig').generate(
  libvlog,
  name: 'libvlog',
  filebase: 'libvlog',
  description: 'Reads and analyses the logs of JVM JIT compilers',
  requires: glib_dep,
)
