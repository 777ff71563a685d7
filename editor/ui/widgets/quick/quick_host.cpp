#include "editor/ui/widgets/quick/quick_host.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/quick/keyboard.h"
#include "editor/ui/widgets/quick/look.h"
#include "editor/ui/widgets/quick/pictures.h"

#include <QQmlComponent>
#include <QQmlEngine>
#include <QQuickItem>
#include <QToolTip>

#include <mutex>

/// Generated. Naming it keeps the linker from dropping it from our static library.
// NOLINTNEXTLINE(readability-identifier-naming,misc-use-internal-linkage)
void qml_register_types_Playbench();

namespace playbench::editor::ui {
namespace {

QQmlEngine* newEngine() {
    // An OpenGL widget in the window makes every frame of the playtest many times dearer to show.
    static std::once_flag chosen;
    std::call_once(chosen, &QQuickWindow::setGraphicsApi, QSGRendererInterface::Software);
    [[maybe_unused]] auto* volatile const keep = &qml_register_types_Playbench;
    auto* engine = new QQmlEngine;
    engine->addImportPath("qrc:/");
    addImageProviders(*engine);
    return engine;
}

QUrl urlOf(const QString& file) {
    return {"qrc:/Playbench/" + file};
}

} // namespace

QuickHost::QuickHost(Document& document) : QQuickWidget(newEngine(), nullptr), document_(document) {
    engine()->setParent(this);
    setObjectName("quickHost");
    setResizeMode(SizeRootObjectToView);
    setMinimumSize(200, 120);
    setSource(urlOf("widgets/quick/Backdrop.qml"));
}

QuickHost::~QuickHost() = default;

void QuickHost::showEditor(const VisualEditor* editor) {
    if (editor != nullptr && !instances_.contains(editor)) {
        instances_[editor] = make(*editor);
    }
    for (const auto& [listed, instance] : instances_) {
        instance.model->setActive(listed == editor);
        if (instance.item) {
            instance.item->setVisible(listed == editor);
            // A hidden item would keep the keyboard.
            instance.item->setEnabled(listed == editor);
        }
    }
}

void QuickHost::focusEditor() {
    for (const auto& [editor, instance] : instances_) {
        if (instance.model->isActive()) {
            Q_EMIT instance.model->keyboardWanted();
        }
    }
    focusAnItem(true);
}

void QuickHost::explainFocus() {
    const QQuickItem* item = quickWindow()->activeFocusItem();
    for (const QQuickItem* part = item; part != nullptr; part = part->parentItem()) {
        for (const QQuickItem* child : part->childItems()) {
            if (child->objectName() == "tip" && !child->property("text").toString().isEmpty()) {
                return QToolTip::showText(spotBelow(*item, *this),
                                          plainToolTip(child->property("text").toString()), this);
            }
        }
    }
}

void QuickHost::focusInEvent(QFocusEvent* event) {
    QQuickWidget::focusInEvent(event);
    if (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason) {
        focusAnItem(false);
    }
}

void QuickHost::focusAnItem(bool prefersMain) {
    for (const auto& [editor, instance] : instances_) {
        if (!instance.model->isActive() || !instance.item) {
            continue;
        }
        auto* first = instance.item->property("firstFocus").value<QQuickItem*>();
        if (instance.item->isAncestorOf(quickWindow()->activeFocusItem()) &&
            (!prefersMain || first == nullptr)) {
            return;
        }
        first = first != nullptr ? first : focusableIn(*instance.item).value(0);
        if (first != nullptr) {
            first->forceActiveFocus(Qt::TabFocusReason);
        }
    }
}

void QuickHost::changeEvent(QEvent* event) {
    QQuickWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && rootObject() != nullptr) {
        engine()->singletonInstance<Look*>(qmlTypeId("Playbench", 1, 0, "Look"))->followTheme();
        for (const auto& [editor, instance] : instances_) {
            instance.model->refreshSoon();
        }
    }
}

QuickHost::Instance QuickHost::make(const VisualEditor& editor) {
    Instance instance{std::unique_ptr<EditorModel>(editor.makeModel(document_)), nullptr};
    QQmlEngine::setObjectOwnership(instance.model.get(), QQmlEngine::CppOwnership);
    connect(instance.model.get(), &EditorModel::keyboardWanted, this, [this] {
        activateWindow();
        setFocus();
    });
    QQmlComponent component(engine(), urlOf(editor.qmlFile));
    instance.item.reset(qobject_cast<QQuickItem*>(component.createWithInitialProperties(
        {{"editor", QVariant::fromValue<QObject*>(instance.model.get())},
         {"parent", QVariant::fromValue(rootObject())}})));
    if (!instance.item) {
        qWarning("%s", qPrintable(component.errorString()));
    }
    return instance;
}

} // namespace playbench::editor::ui
