#pragma once

#include <QByteArray>

#include <functional>
#include <optional>

namespace reins::cli {

/// Were standard input closed, the next file to be opened would be read as the user's answers.
void openInputIfClosed();
bool inputIsTerminal();
bool errorsGoToTerminal();

/// For a QSocketNotifier.
qintptr inputDescriptor();
/// What has arrived on standard input, which may be no bytes. Nothing once it has ended.
std::optional<QByteArray> readInput();

/// Keeps what is typed off the screen while it lives.
class HiddenTyping
{
public:
    HiddenTyping();
    ~HiddenTyping();
    Q_DISABLE_COPY_MOVE(HiddenTyping)

private:
    std::function<void()> m_restore;
};

} // namespace reins::cli
