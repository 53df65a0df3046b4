# Embeds what the Chinese interface needs: the catalogue, and a font. The tools run on the machine that builds.
find_program(THAW_MSGFMT msgfmt REQUIRED)
find_program(THAW_HB_SUBSET hb-subset REQUIRED)
find_program(THAW_PYTHON NAMES python3 python REQUIRED)
thaw_find_font(THAW_CHINESE_FONT wqy-microhei.ttc truetype/wqy wqy-microhei wqy-microhei-fonts wenquanyi/wqy-microhei)

set(catalogue ${PROJECT_SOURCE_DIR}/po/zh_CN.po)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/zh_CN.mo DEPENDS ${catalogue}
                   COMMAND ${THAW_MSGFMT} --no-hash --output-file=zh_CN.mo ${catalogue} VERBATIM)
thaw_embed(thaw_base catalogues ${PROJECT_BINARY_DIR} zh_CN.mo)

set(list_characters ${PROJECT_SOURCE_DIR}/po/characters.py)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/chinese.ttf DEPENDS ${catalogue} ${list_characters}
                   COMMAND ${THAW_PYTHON} ${list_characters} ${catalogue} characters.txt
                   COMMAND ${THAW_HB_SUBSET} --font-file=${THAW_CHINESE_FONT} --unicodes-file=characters.txt --no-hinting
                           --drop-tables+=GSUB,GPOS,vhea,vmtx --output-file=chinese.ttf VERBATIM)
thaw_embed(thaw_core chineseFonts ${PROJECT_BINARY_DIR} chinese.ttf)

# thaw_embed_source_texts(TARGET) embeds, as thaw::embedded::sourceTexts(), a catalogue of each text that src/ marks.
function(thaw_embed_source_texts target)
  find_program(THAW_XGETTEXT xgettext REQUIRED)
  find_program(THAW_MSGEN msgen REQUIRED)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.?pp)
  list(FILTER sources EXCLUDE REGEX "/src/app/(bench|window/every_program)")
  list(JOIN sources "\n" lines)
  file(CONFIGURE OUTPUT sources.txt CONTENT "${lines}\n")
  # Each keyword is a function, and the place among its arguments of a text that is translated. The last six take an
  # idle parameter's reason, two kinds of thing that errors name, and the names of passes.
  set(keywords tr trFormat trLater trLabel:1,1t trLabel:1,2c,2t when:2 throwUnknown:1 itemOf:3 Pass:2 pass:2 layer:1)
  list(TRANSFORM keywords PREPEND --keyword=)
  add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/sources.mo DEPENDS ${sources}
                     COMMAND ${THAW_XGETTEXT} --c++ --from-code=UTF-8 --keyword ${keywords} --files-from=sources.txt --output=sources.pot
                     COMMAND ${THAW_MSGEN} --output-file=sources.po sources.pot
                     COMMAND ${THAW_MSGFMT} --no-hash --output-file=sources.mo sources.po VERBATIM)
  thaw_embed(${target} sourceTexts ${CMAKE_CURRENT_BINARY_DIR} sources.mo)
endfunction()
