cmake_minimum_required(VERSION 3.21)
project(walk C)

find_package(alife 0.1 CONFIG REQUIRED)

add_executable(walk walk.c)
target_link_libraries(walk PRIVATE alife::static)

add_executable(walk-shared walk.c)
target_link_libraries(walk-shared PRIVATE alife::alife $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
if(WIN32)
  add_custom_command(TARGET walk-shared POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_RUNTIME_DLLS:walk-shared> $<TARGET_FILE_DIR:walk-shared>
    COMMAND_EXPAND_LISTS)
endif()
