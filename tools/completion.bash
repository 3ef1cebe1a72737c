# Completion for the libvlog tools. Options and their values come from --help.
# shellcheck shell=bash

_vlog_complete() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices

  # Bash splits --format=json into three words.
  if [[ $word == = ]]; then
    word=
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if [[ $word == -* ]]; then
    choices=$("$1" --help | sed -nE 's/^  (-., )?(--[a-z-]+=?).*/\2/p')
  elif [[ $previous == --* ]]; then
    choices=$("$1" --help | grep -F -- "  $previous=" | grep -oE '[a-z-]+(\|[a-z-]+)+' | tr '|' ' ')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  if [[ ${COMPREPLY[0]} == *= ]]; then
    compopt -o nospace 2>/dev/null
  fi
  return 0
}

complete -o default -F _vlog_complete vlog-comptime vlog-diff vlog-doctor vlog-export vlog-inline \
  vlog-method vlog-metrics vlog-profile-html vlog-run vlog-bisect
