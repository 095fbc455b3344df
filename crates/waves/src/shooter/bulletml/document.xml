<?xml version="1.0"?>
<bulletml type="vertical" xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">
  <action label="top">
    <fire>{direction}{speed}<bulletRef label="enemy"/></fire>
  </action>
  <bullet label="enemy">
    <action>
{actions}    </action>
  </bullet>
  <action label="volley">
{volley}  </action>
</bulletml>
