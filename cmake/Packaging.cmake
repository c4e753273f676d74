# What is installed beside the program, and the Debian package of it.

include(GNUInstallDirs)
set(linux ${PROJECT_SOURCE_DIR}/resources/linux)
set(share ${CMAKE_INSTALL_DATAROOTDIR})

configure_file(${linux}/org.runboard.Runboard.metainfo.xml.in org.runboard.Runboard.metainfo.xml @ONLY)
configure_file(${linux}/runboard.1 runboard.1 COPYONLY)
file(ARCHIVE_CREATE OUTPUT ${PROJECT_BINARY_DIR}/runboard.1.gz PATHS ${PROJECT_BINARY_DIR}/runboard.1 FORMAT raw COMPRESSION GZip)

install(FILES resources/icons/runboard.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES ${linux}/runboard.desktop DESTINATION ${share}/applications)
install(FILES ${PROJECT_BINARY_DIR}/org.runboard.Runboard.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES ${PROJECT_BINARY_DIR}/runboard.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${linux}/runboard.bash DESTINATION ${share}/bash-completion/completions RENAME runboard)
# The prefix is known only when installing.
install(CODE "
    set(CMAKE_INSTALL_FULL_BINDIR \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}\")
    configure_file(${linux}/runboard-watch.service.in ${PROJECT_BINARY_DIR}/runboard-watch.service @ONLY)")
install(FILES ${PROJECT_BINARY_DIR}/runboard-watch.service DESTINATION ${share}/systemd/user)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md ${linux}/copyright DESTINATION ${share}/doc/runboard)
install(DIRECTORY docs DESTINATION ${share}/doc/runboard)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME runboard)
set(CPACK_PACKAGE_CONTACT "The Runboard project <maintainers@runboard.example>")
set(CPACK_PACKAGE_DESCRIPTION "Runboard tells what broke, in which configurations, since which commit, and\nwhat is only noise. It reads GitHub Actions, GitLab CI, Jenkins, CircleCI and\nGitea.")
set(CPACK_STRIP_FILES ON)
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, ca-certificates, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, qt6-wayland, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gh, git")
include(CPack)
