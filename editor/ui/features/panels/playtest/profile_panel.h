#pragma once

#include "editor/ui/features/panels/playtest/session/playtest.h"
#include "editor/ui/shell/panel.h"
#include "runtime/save/keeper.h"

#include <QTimer>

#include <functional>

class QComboBox;
class QFormLayout;
class QLabel;
class QPushButton;
class QScrollArea;

namespace playbench::editor::ui {

/// The tester's own bank, gear, skills, unlocks and saved game. A change ends the running playtest,
/// which would write over it.
class ProfilePanel : public Panel {
    Q_OBJECT

public:
    ProfilePanel(Document& document, Playtest& playtest);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    using Change = std::function<void(sim::Profile&)>;

    void refresh();
    void rebuild(const sim::Profile& profile);
    void addNumber(const QString& name, const QString& label, int value, int most,
                   const std::function<void(sim::Profile&, int)>& set);
    void addGear(const sim::Profile& profile);
    void addSkills(const sim::Profile& profile);
    void addUnlocks(const sim::Profile& profile);
    /// Of the chosen player, among `players`, which grows to hold it.
    sim::Profile& chosenIn(std::vector<sim::Profile>& players) const;
    void change(const Change& edit);
    void reset();
    void deleteSave();
    void tell(const Status& status);
    /// The default mode if it keeps a profile, or else the first that does; null if none does.
    const Json* mode() const;

    Document& document_;
    Playtest& playtest_;
    QTimer timer_;
    QComboBox* player_;
    QLabel* state_;
    QPushButton* deleteSave_;
    QScrollArea* area_;
    QFormLayout* form_ = nullptr;
    /// What the form shows; empty when it has to be made again.
    std::optional<sim::Profile> shown_;
};

} // namespace playbench::editor::ui
