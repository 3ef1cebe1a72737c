<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/vlog">
    <file>report.css</file>
    <file>page.js</file>
    <file>tables.js</file>
    <file>search.js</file>
    <file>icicle.js</file>
    <file>compiles.js</file>
    <file>terms.js</file>
    <file>figures.js</file>
    <file>marks.js</file>
    <file>tracks.js</file>
    <file>gestures.js</file>
    <file>timeline.js</file>
    <file>place.js</file>
  </gresource>
</gresources>
