#pragma once

#include "web/Fetch.h"
#include "web/Page.h"

namespace reins {

/// The FetchRequest::SizeLimit for what readResponse() can read.
Result<qint64> documentSizeLimit(const QString &mediaType);

bool isPdf(const QByteArray &start);

// These block. HTML and PDF are parsed by the reins-reader program, within limits of time and memory.
Result<Page> readResponse(const Fetched &response, const std::stop_token &stop);
Result<Page> readHtml(const QString &html, const QUrl &address, const std::stop_token &stop);
Result<Page> readPdfFile(const QString &path, const std::stop_token &stop);

} // namespace reins
