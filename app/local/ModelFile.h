#pragma once

#include "chat/Model.h"
#include "util/Result.h"

namespace reins::local {

/// The file's name without its ending.
QString modelName(const QString &file);

/// What a run needs to know of a GGUF file, or why it is none. Unless a window is asked for, it is the usual
/// one; it is never more than the model was trained with.
Result<ModelInfo> describeModel(const LocalModel &model);

} // namespace reins::local
