# Run by manafield_embed: writes FILES into OUTPUT as C++ string literals.
set(rows "")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name ${FOLDER} ${file})
  file(SIZE ${file} size)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "        {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/embedded.hpp\"

std::span<const manafield::EmbeddedFile> manafield::${FUNCTION}() {
    static constexpr EmbeddedFile files[] = {
${rows}    };
    return files;
}
")
