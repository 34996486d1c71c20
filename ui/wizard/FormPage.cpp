#include "ui/wizard/FormPage.h"

#include "ui/common/Banner.h"

#include <QBoxLayout>

namespace reins {

FormPage::FormPage(const QString &title, const QString &purpose, QWidget *form, Check check)
    : m_problem(new Banner)
    , m_check(std::move(check))
{
    setTitle(title);
    setSubTitle(purpose);
    m_problem->setObjectName("problem");
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(form, 1);
    layout->addWidget(m_problem);
}

void FormPage::showProblem(const QString &problem)
{
    m_problem->showMessage(Tone::Bad, problem);
}

void FormPage::clearProblem()
{
    m_problem->clear();
}

bool FormPage::validatePage()
{
    const QString problem = m_check();
    if (problem.isEmpty())
        clearProblem();
    else
        showProblem(problem);
    return problem.isEmpty();
}

} // namespace reins
