#pragma once

#include "local/Catalogue.h"
#include "local/Download.h"

namespace reins::local {

/// The llama-server that Reins would start: the one in REINS_LLAMA_SERVER if that is set, or else the one
/// that it downloaded, the one on the PATH, or the one that quickstart installed. A failure says how to get
/// one.
Result<QString> findLlamaServer(const QString &dataFolder);

/// Whether installLlamaServer() would change what findLlamaServer() gives.
bool canInstallLlamaServer(const QString &dataFolder);
/// The only one is conda-forge's, which uses no vector instructions, and the official one can be installed.
bool hasOnlySlowServer(const QString &dataFolder);

/// Downloads, checks and unpacks llama.cpp's official release. It blocks, and is for the user to ask for.
Result<> installLlamaServer(const QString &dataFolder, const ProgressReport &report,
                            const std::stop_token &stop);

/// Downloads and checks the model, unless it is there. It blocks.
Result<> installModel(const OfferedModel &model, const QString &dataFolder, const ProgressReport &report,
                      const std::stop_token &stop);

} // namespace reins::local
