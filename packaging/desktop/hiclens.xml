<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hiclens-project">
    <comment>HiCLens project</comment>
    <glob pattern="*.hiclens"/>
  </mime-type>
  <mime-type type="application/x-cooler">
    <comment>Cooler contact map</comment>
    <glob pattern="*.cool"/>
    <glob pattern="*.mcool"/>
    <glob pattern="*.scool"/>
  </mime-type>
  <mime-type type="application/x-juicer-hic">
    <comment>Juicer contact map</comment>
    <glob pattern="*.hic"/>
  </mime-type>
  <mime-type type="application/x-hic-pairs">
    <comment>Hi-C contact list</comment>
    <glob pattern="*.pairs"/>
    <glob pattern="*.pairs.gz"/>
  </mime-type>
  <mime-type type="chemical/x-3dg">
    <comment>3D genome structure</comment>
    <glob pattern="*.3dg"/>
    <glob pattern="*.3dg.gz"/>
  </mime-type>
</mime-info>
