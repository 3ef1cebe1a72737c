foreach name : ['failures', 'fleet-summary', 'metric-tree', 'pushed-events', 'running-jvm', 'slowest-packages']
  executable(name, name + '.c', dependencies: libvlog_dep)
endforeach
