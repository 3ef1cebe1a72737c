project(
  'libvlog',
  'c',
  version: '1.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'default_library=both', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-D_DARWIN_C_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DPACKAGE_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wmissing-prototypes', '-Wvla', '-Wformat-security'),
  language: 'c',
)
if not cc.has_header_symbol('string.h', 'memrchr', args: '-D_GNU_SOURCE')
  add_project_arguments(
    '-include' + meson.current_source_dir() / 'libvlog/core/memrchr-private.h',
    language: 'c',
  )
endif

# As system headers, since GLib 2.76 made g_string_append() a macro that -Wshadow objects to nesting.
glib_dep = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio_dep = dependency('gio-2.0')
threads_dep = dependency('threads')

subdir('libvlog')
subdir('libvlog/gobject')
subdir('tools')
if not meson.is_subproject()
  subdir('docs/man')
  subdir('docs/reference')
  subdir('examples')
  subdir('tests')
endif
