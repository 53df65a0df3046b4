# Embeds what the Chinese interface needs. The tools run on the machine that builds.
find_program(THAW_MSGFMT msgfmt REQUIRED)

set(catalogue ${PROJECT_SOURCE_DIR}/po/zh_CN.po)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/zh_CN.mo DEPENDS ${catalogue}
                   COMMAND ${THAW_MSGFMT} --no-hash --output-file=zh_CN.mo ${catalogue} VERBATIM)
thaw_embed(thaw_base catalogues ${PROJECT_BINARY_DIR} zh_CN.mo)
