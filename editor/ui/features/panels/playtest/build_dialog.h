#pragma once

#include "editor/project/record.h"
#include "runtime/sim/api/simulation.h"

#include <QDialog>

class QComboBox;
class QSpinBox;

namespace playbench::editor::ui {

/// Asks for the character, wave, level, gold and build of a run that starts at `place`.
class BuildDialog : public QDialog {
    Q_OBJECT

public:
    /// It opens on the set-up's head start.
    BuildDialog(QWidget* parent, content::ContentPtr all, RecordKey place, sim::RunSetup setup);

    sim::RunSetup setup() const;

private:
    template <class Def>
    QWidget* makeColumn(const QString& title, const std::string& type);
    void fillWithTypical();
    void fillWith(const sim::HeadStart& start);

    content::ContentPtr all_;
    RecordKey place_;
    sim::RunSetup setup_;
    QComboBox* character_;
    QSpinBox* wave_;
    QSpinBox* level_;
    QSpinBox* gold_;
    std::vector<std::pair<RecordKey, QSpinBox*>> levels_;
};

} // namespace playbench::editor::ui
