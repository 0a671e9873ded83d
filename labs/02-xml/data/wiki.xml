<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="en">
  <siteinfo>
    <sitename>Harbour wiki</sitename>
  </siteinfo>
  <page>
    <title>Lighthouse</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <comment>moved from [[Beacon]]</comment>
      <text xml:space="preserve">A '''lighthouse''' guides [[ship]]s into a [[harbour]].
Its [[Fresnel lens|lens]] throws the light far out to [[sea]], where a [[ship]] can see it.
[[Category:Buildings]]</text>
    </revision>
  </page>
  <page>
    <title>Harbour</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <text xml:space="preserve">A '''harbour''' shelters [[Ship|ships]] from the [[sea]].
[[File:Quay.jpg|thumb|The quay at [[Tide#Low water|low water]]]]
See [[#Dues|below]] for what a stay costs.</text>
    </revision>
  </page>
  <page>
    <title>Port</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="Harbour" />
    <revision>
      <text xml:space="preserve">#REDIRECT [[Harbour]]</text>
    </revision>
  </page>
  <page>
    <title>Tide</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <text xml:space="preserve">The [[Moon]] lifts the [[sea]] twice a day.&lt;ref&gt;[[Ebb &amp; flow]]&lt;/ref&gt;
Some [[harbour]]s fall dry.</text>
    </revision>
  </page>
  <page>
    <title>Ship</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <text xml:space="preserve">At [[sea]], a '''ship''' waits for the [[tide]] and looks for a
[[lighthouse]], whose [[Fresnel_lens]] makes a small flame bright.</text>
    </revision>
  </page>
  <page>
    <title>Sea</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <text deleted="deleted" />
    </revision>
  </page>
</mediawiki>
