#pragma once

#include <QByteArrayView>

namespace reins {

/// What a limit on JSON goes by. It is measured before parsing, since a value takes far more memory than the
/// two bytes that can spell it.
struct JsonShape
{
    static JsonShape of(QByteArrayView json);

    qint64 depth = 0;
    qint64 values = 0;
    /// Of any one object.
    qint64 mostKeys = 0;
};

} // namespace reins
