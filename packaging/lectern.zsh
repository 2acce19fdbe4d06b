#compdef lectern

local -a subcommands specs
# @COMMANDS@

if ((CURRENT == 2)) && [[ $PREFIX == -* ]]; then
    _arguments '--help[List the commands]' '--version[Show the version]'
elif ((CURRENT == 2)) || [[ $words[2] == help ]]; then
    _describe command subcommands
elif (($#specs)); then
    shift words
    ((CURRENT--))
    _arguments -S $specs
fi
