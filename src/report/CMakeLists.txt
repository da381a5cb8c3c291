argmine_library(report PUBLIC argmine_formats)
argmine_embed(argmine_report report_files web/view.css web/view.js)
