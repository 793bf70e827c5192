# shellcheck shell=bash
# Completion for bash. mulbench itself says what can come next; where it says nothing, bash offers files.
_mulbench() {
  local line=${COMP_LINE:0:COMP_POINT} word
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    # bash replaces only what follows an equals sign.
    if [[ ${line##* } == *=* && $COMP_WORDBREAKS == *=* ]]; then
      word=${word#*=}
    fi
    COMPREPLY+=("$word")
  done < <("$1" --complete "$line" 2>/dev/null)
  if [[ ${COMPREPLY[0]:-} == *= ]]; then
    compopt -o nospace 2>/dev/null || true
  fi
}
complete -o default -F _mulbench mulbench
