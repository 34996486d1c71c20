#pragma once

#include "config/LenientYaml.h"
#include "util/Result.h"

#include <yaml-cpp/yaml.h>

namespace reins {

// Reading a YAML file of typed sentences. A failure is a clause to follow the file's name.

inline constexpr qint64 largestSentenceFile = 256LL * 1024;

Result<YAML::Node> loadSentenceFile(const QString &path, const SentenceKeys &keys);
Result<QString> sentenceIn(const YAML::Node &node);
/// Leaves out the blank ones. One sentence will do for a list.
Result<QStringList> sentencesIn(const YAML::Node &node);

} // namespace reins
