#pragma once

#include "ui/common/Banner.h"

namespace reins {

class RunSession;

/// Shows the command of an imported recording until the user has agreed to run it.
class ConsentBanner : public Banner
{
    Q_OBJECT

public:
    explicit ConsentBanner(RunSession *session, QWidget *parent = nullptr);

    [[nodiscard]] bool isWanted() const { return !text().isEmpty(); }

signals:
    void agreed();
};

} // namespace reins
