#pragma once

#include "editor/ui/base/document/document.h"
#include "editor/ui/features/importing/page/import_job.h"
#include "editor/ui/widgets/dialogs/dialog.h"

class QProgressBar;

namespace playbench::editor::ui {

class ImportPage;

/// Previews a file of any kind that can be imported. Accepting it imports the file.
class ImportDialog : public Dialog {
    Q_OBJECT

public:
    ImportDialog(QWidget* parent, Document& document, const std::filesystem::path& file);

    /// Whether the preview is still being worked out.
    bool isBusy() const { return job_.isBusy(); }

    void accept() override;
    void done(int result) override;

private:
    void read(const std::filesystem::path& file);
    void showPage(ImportPage* page);
    /// Returns whether the project differed from the one that was planned for.
    bool followProject();
    void showState();
    void showProgress();

    Document& document_;
    Project plannedFor_;
    ImportJob job_;
    QTimer progressTimer_;
    QLabel* summary_;
    QLabel* stage_;
    QProgressBar* bar_;
    /// Null until the file has been read.
    ImportPage* page_ = nullptr;
    QString readingFailure_;
};

/// Asks for a file, and shows its preview.
void askToImport(QWidget* parent, Document& document);

} // namespace playbench::editor::ui
