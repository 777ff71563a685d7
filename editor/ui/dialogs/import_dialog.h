#pragma once

#include "editor/exchange/files/import.h"
#include "editor/ui/dialogs/dialog.h"

#include <QTimer>

class QComboBox;
class QFormLayout;
class QListWidget;
class QTreeWidget;

namespace playbench::editor::ui {

class ChangeList;

/// How a sheet is read, which field each column goes to, and what that would change.
class ImportDialog : public Dialog {
    Q_OBJECT

public:
    /// `type` is offered if the sheet does not tell its own. Mappings are kept in `mappingFolder`.
    ImportDialog(QWidget* parent, Project project, QString mappingFolder, std::string fileName,
                 std::string bytes, const std::string& type);

    /// Valid once it is accepted.
    const ImportPlan& plan() const { return *plan_; }

    void accept() override;

private:
    QLayout* makeSettings();
    QComboBox* makeChoice(const QString& id, std::string Mapping::* setting,
                          const QList<std::pair<QString, QString>>& choices, bool isEditable);
    QWidget* makeCount(const QString& id, int Mapping::* setting, const QString& zeroText);
    QWidget* makeSwitch(const QString& id, bool Mapping::* setting, const QString& text);
    void takeSuggestions();
    void loadMappingFile();
    void saveMappingFile();
    void refresh();
    void showColumns();
    void showMessages();

    Project project_;
    QString mappingFolder_;
    std::string fileName_;
    std::string bytes_;
    Mapping mapping_;
    Result<ImportPlan> plan_ = Error();
    /// Each brings one control up to the mapping.
    std::vector<std::function<void()>> showSettings_;
    QTimer refreshTimer_;
    QTreeWidget* columns_;
    QLabel* summary_;
    ChangeList* changes_;
    QListWidget* messages_;
};

} // namespace playbench::editor::ui
