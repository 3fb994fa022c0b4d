# The C library of alife, for `find_package(alife CONFIG)`. It gives two targets:
#
#   alife::alife   the shared library
#   alife::static  the static library
if(TARGET alife::alife)
  return()
endif()

get_filename_component(_alife_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

if(WIN32)
  set(_alife_shared "bin/alife_ffi.dll")
  set(_alife_system bcrypt dbghelp ntdll userenv ws2_32)
  if(MINGW)
    set(_alife_static "lib/libalife_ffi.a")
    set(_alife_import "lib/libalife_ffi.dll.a")
  else()
    set(_alife_static "lib/alife_ffi.lib")
    set(_alife_import "lib/alife_ffi.dll.lib")
  endif()
else()
  set(_alife_shared "lib/libalife_ffi${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(_alife_static "lib/libalife_ffi.a")
  set(_alife_system m pthread ${CMAKE_DL_LIBS})
endif()

if(NOT EXISTS "${_alife_root}/${_alife_static}")
  set(alife_FOUND FALSE)
  set(alife_NOT_FOUND_MESSAGE "The package at ${_alife_root} is for another system or compiler: it has no ${_alife_static}.")
  return()
endif()

add_library(alife::alife SHARED IMPORTED)
set_target_properties(alife::alife PROPERTIES
  IMPORTED_LOCATION "${_alife_root}/${_alife_shared}"
  IMPORTED_IMPLIB "${_alife_root}/${_alife_import}"
  INTERFACE_INCLUDE_DIRECTORIES "${_alife_root}/include")
if(NOT APPLE)
  # A program would otherwise look for the library at the path that it was linked from.
  set_target_properties(alife::alife PROPERTIES IMPORTED_NO_SONAME TRUE)
endif()

add_library(alife::static STATIC IMPORTED)
set_target_properties(alife::static PROPERTIES
  IMPORTED_LOCATION "${_alife_root}/${_alife_static}"
  INTERFACE_INCLUDE_DIRECTORIES "${_alife_root}/include"
  INTERFACE_LINK_LIBRARIES "${_alife_system}")
