argmine_library(report COLD PUBLIC argmine_formats)
file(GLOB scripts CONFIGURE_DEPENDS web/*.js)
argmine_embed(argmine_report report_files web/view.css ${scripts})
