foreach name : ['failures', 'metric-tree', 'slowest-packages']
  executable(name, name + '.c', dependencies: libvlog_dep)
endforeach
