#pragma once

#include <QWizardPage>

#include <functional>

namespace reins {

class Banner;

/// A wizard page around a form. Next is always enabled, and says what is missing instead of moving on.
class FormPage : public QWizardPage
{
    Q_OBJECT

public:
    /// Gives what keeps the user from moving on, or nothing.
    using Check = std::function<QString()>;

    FormPage(const QString &title, const QString &purpose, QWidget *form, Check check);

    void showProblem(const QString &problem);
    void clearProblem();

    bool validatePage() override;

private:
    Banner *m_problem;
    Check m_check;
};

} // namespace reins
