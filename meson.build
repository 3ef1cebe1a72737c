project(
  'libvlog',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'default_library=both', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DPACKAGE_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wmissing-prototypes', '-Wvla', '-Wformat-security'),
  language: 'c',
)

glib_dep = dependency('glib-2.0', version: '>= 2.74')
threads_dep = dependency('threads')

subdir('libvlog')
subdir('tools')
if not meson.is_subproject()
  subdir('docs/man')
  subdir('examples')
  subdir('tests')
endif
