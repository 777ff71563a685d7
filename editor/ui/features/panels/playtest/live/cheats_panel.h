#pragma once

#include "editor/ui/features/panels/playtest/session/playtest.h"
#include "editor/ui/shell/panel.h"

#include <QTimer>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;

namespace playbench::editor::ui {

/// A console for actions of the language, and buttons for the usual cheats. All of them are
/// recorded.
class CheatsPanel : public Panel {
    Q_OBJECT

public:
    CheatsPanel(Document& document, Playtest& playtest);

private:
    QWidget* makeConsole();
    void addSwitches(QFormLayout& form);
    void addRow(QFormLayout& form, const QString& name, QWidget* choice,
                const std::function<sim::Cheat()>& cheat);
    /// Its entries hold ids or, with `verbs`, a whole action for each type.
    QComboBox* makePicker(const std::vector<std::string>& types,
                          const std::vector<std::string>& verbs = {});
    void refresh();
    void refill();
    bool send(const sim::Cheat& cheat);

    struct Picker {
        QComboBox* box;
        std::vector<std::string> types;
        std::vector<std::string> verbs;
    };

    Document& document_;
    Playtest& playtest_;
    QTimer timer_;
    QLabel* answer_;
    QCheckBox* invulnerable_;
    QCheckBox* bot_;
    std::vector<Picker> pickers_;
    int filledAt_ = -1;
};

} // namespace playbench::editor::ui
