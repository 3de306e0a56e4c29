# Run.sh builds this for each platform and each Boost, and compares what it writes.
add_executable(IdableReplay EXCLUDE_FROM_ALL Programs/Replay.cpp)
target_link_libraries(IdableReplay PRIVATE Idable::Content Idable::Save)
