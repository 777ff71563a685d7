#pragma once

#include "editor/exchange/links/link_poll.h"
#include "editor/ui/base/document/document.h"

#include <QFutureWatcher>
#include <QThreadPool>
#include <QTimer>

namespace playbench::editor::ui {

/// Keeps up with the open project's linked files, in the background.
class LinkWatch : public QObject {
    Q_OBJECT

public:
    LinkWatch(const Document& document, QObject* parent);
    ~LinkWatch() override;

    /// One for each link that the project has now. A plan may lag behind the latest edits.
    const std::vector<LinkState>& states() const { return states_; }
    void lookNow();

Q_SIGNALS:
    void statesChanged();

private:
    void restart();
    void followEdit();
    void finishLooking();
    /// `found` is of the links in `looked_`.
    void publish(const std::vector<LinkState>& found);

    const Document& document_;
    /// Only the running job uses it.
    std::shared_ptr<LinkPoll> poll_;
    Progress progress_;
    /// A long workbook must not hold up the checks and forecasts, nor wait for them.
    QThreadPool thread_;
    QTimer timer_;
    QFutureWatcher<std::vector<LinkState>> job_;
    bool isLooking_ = false;
    /// The links that the running job looks at, and those that the states are of.
    std::vector<RecordPtr> looking_;
    std::vector<RecordPtr> looked_;
    std::vector<LinkState> states_;
};

} // namespace playbench::editor::ui
