# In a project of your own, put project() and find_package(Idable REQUIRED) before this.
idable_add_plugin(Skirmish SOURCES
	Commands.cpp
	Factory.cpp
	Match.cpp
	Projectile.cpp
	SkirmishModule.cpp
	Soldier.cpp
	Unit.cpp)
