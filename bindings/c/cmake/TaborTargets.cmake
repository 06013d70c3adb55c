# Defines Tabor::static and Tabor::shared from `tabor_include_dir` and `tabor_library_dir`.
set(tabor_static "${tabor_library_dir}/${CMAKE_STATIC_LIBRARY_PREFIX}tabor_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(tabor_shared "${tabor_library_dir}/${CMAKE_SHARED_LIBRARY_PREFIX}tabor_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
# What Rust's standard library needs.
set(tabor_system_libraries pthread dl m)
if(WIN32)
    set(tabor_system_libraries ws2_32 userenv ntdll dbghelp)
    set(tabor_shared "${tabor_library_dir}/tabor_c.dll")
    set(tabor_import "${tabor_library_dir}/${CMAKE_STATIC_LIBRARY_PREFIX}tabor_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
endif()
set(tabor_library_files ${tabor_static} ${tabor_shared} ${tabor_import})

if(NOT TARGET Tabor::static)
    add_library(Tabor::static STATIC IMPORTED GLOBAL)
    set_target_properties(Tabor::static PROPERTIES
        IMPORTED_LOCATION "${tabor_static}"
        INTERFACE_INCLUDE_DIRECTORIES "${tabor_include_dir}"
        INTERFACE_LINK_LIBRARIES "${tabor_system_libraries}")
    add_library(Tabor::shared SHARED IMPORTED GLOBAL)
    set_target_properties(Tabor::shared PROPERTIES
        IMPORTED_LOCATION "${tabor_shared}"
        IMPORTED_IMPLIB "${tabor_import}"
        IMPORTED_NO_SONAME TRUE
        INTERFACE_INCLUDE_DIRECTORIES "${tabor_include_dir}")
endif()
