#pragma once

#include "ui/workspace/DiskFile.h"

#include <QWidget>

class QLabel;
class QStackedLayout;
class QToolButton;

namespace reins {

class CodeEditor;
class ConflictBanner;
class FileEditor;
class MarkdownView;
class PictureView;
struct Sheet;
class SheetView;

/// One open file: its editor, its preview or its difference from the disk, whichever fits.
class FileView : public QWidget
{
    Q_OBJECT

public:
    explicit FileView(const DiskFile &file, QWidget *parent = nullptr);

    [[nodiscard]] FileEditor *editor() const { return m_editor; }
    /// From 1. It waits for the file to be read.
    void showLine(int line);

signals:
    void fileRequested(const reins::DiskFile &file);

private:
    QLayout *makeFooter();
    void refreshFooter();
    void showPage();
    void showPicture();
    void showSheet(char delimiter);
    void showDifference();
    void showNotice(const QString &text);

    FileEditor *m_editor;
    ConflictBanner *m_banner;
    MarkdownView *m_markdown;
    PictureView *m_picture;
    SheetView *m_sheet;
    CodeEditor *m_difference;
    QLabel *m_notice;
    QStackedLayout *m_pages;
    QLabel *m_details;
    QToolButton *m_widen;
    QToolButton *m_preview;
    QToolButton *m_save;
    /// Counts changes of page, so that a slow result for an earlier one is dropped.
    int m_generation = 0;
    QByteArray m_comparedHash;
    std::shared_ptr<const Sheet> m_shownSheet;
};

} // namespace reins
