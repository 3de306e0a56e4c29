<?xml version="1.0" encoding="UTF-8"?>
<sprite>
	<animation name="Idle" Frames="30" Loops="true"/>
	<animation name="Walk" Frames="24" Loops="true"/>
	<animation name="Shoot" Frames="12" Loops="false"/>
	<animation name="Work" Frames="40" Loops="true"/>
</sprite>
