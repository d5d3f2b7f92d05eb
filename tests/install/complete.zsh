# Prints what an interactive zsh makes of a line and a tab: complete.zsh FOLDER LINE
zmodload zsh/zpty
zpty shell TERM=dumb zsh -f -i
zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -u -D; bindkey -e; print READY\$?"
zpty -r -m shell shown '*READY0*'
zpty -w shell "$2"$'\t\C-aprint -r -- \C-e; print DONE$?'
zpty -r -m shell shown '*DONE[0-9]*'
zpty -d shell
print -r -- $shown
