#include "app/gui/dialogs.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "views/paint/wording.h"
#include "views/panels/parts.h"

namespace sonde {
namespace {

QFileDialog* file_dialog(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                         const std::function<void(const std::vector<Path>&)>& use) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    QObject::connect(dialog, &QFileDialog::accepted, parent, [dialog, use] {
        use(dialog->selectedFiles() | std::views::transform(to_path) | std::ranges::to<std::vector>());
    });
    return dialog;
}

}  // namespace

void ask_for_files(QWidget* parent, const QString& title, const QStringList& filters,
                   const std::function<void(const std::vector<Path>&)>& use) {
    QFileDialog* dialog = file_dialog(parent, title, QFileDialog::ExistingFiles, use);
    dialog->setNameFilters(filters + QStringList(QFileDialog::tr("All files (*)")));
    dialog->open();
}

void ask_for_folder(QWidget* parent, const QString& title, const std::function<void(const Path&)>& use) {
    file_dialog(parent, title, QFileDialog::Directory, [use](const std::vector<Path>& paths) {
        use(paths.front());
    })->open();
}

void ask_for_output(QWidget* parent, const QString& title, const QString& suggestion,
                    std::span<const OutputFormat> formats, const std::function<void(const Path&)>& use) {
    QFileDialog* dialog =
        file_dialog(parent, title, QFileDialog::AnyFile, [use](const std::vector<Path>& paths) { use(paths.front()); });
    QStringList filters;
    for (const OutputFormat& format : formats) {
        if (*format.title != '\0')
            filters.append(QString("%1 (*%2)").arg(translated(format.title), to_qt(format.extension)));
    }
    const auto set_suffix = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section('*', -1).chopped(1));
    };
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, set_suffix);
    set_suffix(filters.front());
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->selectFile(suggestion);
    dialog->open();
}

void ask_for_workspace(QWidget* parent, std::span<const Workspace* const> choices,
                       const std::function<void(const Workspace&)>& use) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QDialog::tr("Open"));
    QVBoxLayout* layout = panel_layout(dialog);
    layout->addWidget(plain_label(QDialog::tr("What are you looking for in this data?"), "heading"));
    for (const Workspace* workspace : choices) {
        auto* button = new QPushButton(translated(workspace->about().purpose));
        button->setObjectName(to_qt("choose_" + workspace->about().name));
        button->setMinimumSize(340, 36);
        QObject::connect(button, &QPushButton::clicked, dialog, [=] {
            dialog->accept();
            use(*workspace);
        });
        layout->addWidget(button);
    }
    dialog->open();
}

void ask_for_grouping(QWidget* parent, const Setting& setting, const std::function<void(const Settings&)>& use) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("grouping");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QDialog::tr("Do these belong together?"));
    auto* field = new QLineEdit;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* apart = buttons->addButton(QDialog::tr("Keep Apart"), QDialogButtonBox::ActionRole);
    QPushButton* together = buttons->addButton(QDialog::tr("Combine"), QDialogButtonBox::AcceptRole);
    together->setProperty("role", "primary");
    together->setDefault(true);
    QLabel* complaint = wrapped_label();
    auto* form = new QFormLayout(dialog);
    form->addRow(wrapped_label(translated(setting.help), ""));
    form->addRow(QString("%1 (%2)").arg(translated(setting.title), setting.unit), field);
    form->addRow(complaint);
    form->addRow(buttons);

    const auto finish = [=](const Settings& settings) {
        dialog->accept();
        use(settings);
    };
    QObject::connect(apart, &QPushButton::clicked, dialog, [=] { finish({}); });
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=, &setting] {
        Settings settings;
        try {
            settings.set(setting, field->text().toStdString());
        } catch (const Error& error) {
            return complaint->setText(translated(error.text()));
        }
        settings.values().empty() ? complaint->setText(QDialog::tr("Type a value, or keep them apart."))
                                  : finish(settings);
    });
    dialog->open();
}

}  // namespace sonde
