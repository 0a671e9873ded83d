<?xml version="1.0" encoding="UTF-8"?>
<notes>
<xml>
  <title>Tides</title>
  <text>High water comes about fifty
    minutes later each day.</text>
</xml>
<xml><title>Fog</title><text>Sound the horn.</text></xml><xml><title>Gulls</title><text/></xml>
<xml>
  <title lang="en">Salt &amp; rope</title>
  <text>Rinse it in <em>fresh</em> water.</text>
</xml>
<xml>
  <text>A page with no heading, found behind the stove.</text>
</xml>
<xml>
  <title>Oil & wicks</title>
  <text>A bare ampersand is not XML, so this record is skipped.</text>
</xml>
<xml>
  <head><title>Café order</title></head>
  <text><![CDATA[2 buns if price < 3]]></text>
</xml>
<xml><title>Fog</title><text>Sound the horn.</text></xml>
</notes>
