# mulbench itself says what can come next; where it says nothing, fish offers files.
function __mulbench_words
    set -l program (commandline -opc)[1]
    set -l words ($program --complete (commandline -pc | string collect) 2>/dev/null)
    if set -q words[1]
        printf '%s\n' $words
    else
        __fish_complete_path (commandline -ct)
    end
end
complete -c mulbench -f -k -a '(__mulbench_words)'
