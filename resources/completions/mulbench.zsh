#compdef mulbench
# mulbench itself says what can come next; where it says nothing, zsh offers files.
local line
local -a found
for line in ${(f)"$(${(Q)words[1]} --complete "${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"}; do
  found+=("${${line/$'\t'/:}%:}")
done
if (($#found == 0)); then
  _files
elif [[ ${found[1]%%:*} == *= ]]; then
  _describe -V axis found -S ''
else
  _describe -V argument found
fi
