from pcu_core.ui.widgets import heading, project_with_samples

heading("Compare", "Score PCU beside other methods on wells that none of them has seen.", next_page="export")
project = project_with_samples()
