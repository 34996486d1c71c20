#pragma once

#include <QString>

namespace reins {

/// Text that a command wrote must not be able to close the <result> frame around it, and pass for the user.
inline QString keptInResultFrame(QString text)
{
    text.replace("</result", "<\\/result", Qt::CaseInsensitive);
    return text;
}

} // namespace reins
