# Usage: awk -f scripts/floors.awk CMakeLists.txt src/FOLDER/FILE...
# Checks that each file, at any depth, includes only its own folder of src/ and folders on lower
# floors, as the lectern_folder lines of CMakeLists.txt give them, and that no folder is too full.

BEGIN {
    MOST_C_FILES = 20
}

function complain(message) {
    printf "%s:%d: %s\n", FILENAME, FNR, message
    failed = 1
}

FILENAME == ARGV[1] {
    if (split($0, words, /[() ]+/) >= 3 && words[1] == "lectern_folder")
        floors[words[3]] = words[2] + 0
    next
}

FNR == 1 {
    split(FILENAME, parts, "/")
    folder = parts[2]
    home = FILENAME
    sub(/\/[^\/]*$/, "", home)
    if (FILENAME ~ /\.c$/ && ++c_files[home] == MOST_C_FILES + 1)
        complain(home "/ has more than " MOST_C_FILES " C files; make a folder of those that belong together")
    if (!(folder in floors))
        complain(folder "/ has no lectern_folder line in CMakeLists.txt")
}

/^[ \t]*#[ \t]*include[ \t]*["<][^">]*\// && folder in floors {
    split($0, parts, /["<\/]/)
    used = parts[2]
    if (used ~ /^\./)
        complain("name a header by its path from src/")
    else if (used in floors && used != folder && floors[used] >= floors[folder])
        complain(folder "/ (floor " floors[folder] ") includes " used "/ (floor " floors[used] ")")
}

END {
    exit failed
}
