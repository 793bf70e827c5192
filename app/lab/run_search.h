#pragma once

#include <algorithm>

#include <QStringList>

#include "engine/store/store.h"

namespace mulbench {

// Whether each word is in the run's name, notes, study or "#id", in either case.
inline bool matches_search(const RunSummary& run, const std::string& words) {
  const QString text = QString::fromStdString('#' + std::to_string(run.header.id) + ' ' + run.header.title +
                                              ' ' + run.header.notes + ' ' + run.study);
  return std::ranges::all_of(QString::fromStdString(words).simplified().split(' '),
                             [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

}  // namespace mulbench
