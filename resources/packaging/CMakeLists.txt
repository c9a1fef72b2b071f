include(GNUInstallDirs)
set(share ${CMAKE_INSTALL_DATAROOTDIR})

install(TARGETS carom)
install(FILES carom.desktop DESTINATION ${share}/applications)
install(FILES carom.xml DESTINATION ${share}/mime/packages)
install(FILES ../icons/carom.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES carom.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_PACKAGE_CONTACT "The Carom developers")
set(CPACK_PACKAGE_DESCRIPTION "Shows a class why a click is inside a shape, why a ball goes through a wall,
what a trail is made of and what a bounce conserves, a frame at a time.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded while running, so the scan of libraries cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter")
include(CPack)
