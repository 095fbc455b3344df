<tileset tilewidth="16" tileheight="16" objectalignment="center">
 <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1" type="supply"><objectgroup><object width="4" height="4"/></objectgroup></tile>
</tileset>
