# How each template is named in the reason given for choosing it.
fullstack: an application with a user interface
api: a back-end service
data: collecting, cleaning or reporting on data
ml: training or serving a model
lightweight: a script, a library or a small tool
