<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-playbench-recording">
    <comment>Playbench recording</comment>
    <sub-class-of type="application/zip"/>
    <icon name="playbench"/>
    <glob pattern="*.pbrec"/>
  </mime-type>
</mime-info>
