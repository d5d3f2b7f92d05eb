# Run by CPack on the staged files: Debian compresses man pages, and its zsh looks elsewhere.
file(GLOB pages ${CPACK_TEMPORARY_DIRECTORY}/*/usr/share/man/man1/*.1)
execute_process(COMMAND gzip -9n ${pages} RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "Cannot compress the man pages")
endif()
set(zsh ${CPACK_TEMPORARY_DIRECTORY}/main/usr/share/zsh)
file(RENAME ${zsh}/site-functions ${zsh}/vendor-completions)
